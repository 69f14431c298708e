"""What scripts/release runs. `__main__` lists the parts of a release, and each other module has one job."""
