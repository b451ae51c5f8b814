"""Find the thing in a picture that the user has clicked, and trace it as a lasso."""
