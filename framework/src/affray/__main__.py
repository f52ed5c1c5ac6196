from affray.cli import main

main()
