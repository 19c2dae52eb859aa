"""The generated tasks of Lecture 1.1.

A module without a `FAMILY` holds parts, or a further kind of task, for those that have one.
"""
