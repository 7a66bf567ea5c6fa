"""Events: lists that players hand in, judged by the terms of the organiser."""
