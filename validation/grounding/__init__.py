"""Does a source say what a summary of it says? Models read the sentences, and rules decide."""
