"""The ways in: the `command`, and the browser's `worker`.

- `files` reads a problem file, and `questions` gives the `reply` to each question about it.
- `several_inputs` and `without_prior` have the replies for those topics.
- `json_output` and `letter_output` write the answers for programs.
"""
