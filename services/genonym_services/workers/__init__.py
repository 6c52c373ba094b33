"""The Celery workers: thin shells around the stage functions, and the sweeper that looks after their work."""
