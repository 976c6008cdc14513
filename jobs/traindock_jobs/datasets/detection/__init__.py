"""Work out what the options leave unsaid. Each function gives one explicit answer, or raises `Ambiguity`."""
