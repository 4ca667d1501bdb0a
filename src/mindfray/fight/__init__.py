"""A running fight: the command language, its history, what each person sees, and the store."""
