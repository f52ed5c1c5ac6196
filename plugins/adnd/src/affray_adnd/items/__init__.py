"""What a sheet carries. `item.py` is its form, `reading.py` reads it, and `wearing.py` puts it on the sheet.

`using.py`, `ammunition.py` and `weapons.py` are its rules.
"""
