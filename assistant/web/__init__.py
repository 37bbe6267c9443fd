"""The display: a Flask app with a blueprint for each job."""
