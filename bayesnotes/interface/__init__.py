"""The ways in: the `command`, and the browser's `worker`.

- `files` reads a problem file, and `typed_rule` a rule.
- `questions` gives the `reply` to a forward question. `backward`, `several_inputs` and
  `without_prior` have the replies for those topics.
- `json_output`, `backward_output` and `letter_output` write the answers for programs.
"""
