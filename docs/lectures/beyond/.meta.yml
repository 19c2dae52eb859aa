optional: true
search: { boost: 0.7 } # where the lecture has a word too, the lecture comes first
