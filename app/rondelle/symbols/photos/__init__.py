"""All that needs a model. `service.py` is the one way in; what the models find is stored in a photo's recipe."""
