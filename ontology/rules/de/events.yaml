version: 1
language: de
event_models: news-events.json  # made by training/event_models.py
