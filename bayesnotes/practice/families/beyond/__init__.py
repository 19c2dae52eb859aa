"""The generated tasks of the optional chapter. `givens` has the two classes that some share."""
