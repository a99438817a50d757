"""Extensions: the bounds on R_T that `lagreg minimax` evaluates, and what follows from them."""
