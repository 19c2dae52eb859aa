search: { boost: 0.7 }
