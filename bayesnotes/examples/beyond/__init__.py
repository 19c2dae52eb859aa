"""The examples of the chapter beyond the lecture."""
