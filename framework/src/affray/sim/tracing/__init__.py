"""Records what each step does as a tree, for the kernel to run."""
