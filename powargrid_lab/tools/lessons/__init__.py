"""The course's exercises. `checking.py` lists them; each is a function that praises an answer or raises `Wrong`."""
