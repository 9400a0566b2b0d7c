"""The box's page: a web server in a process of its own. Its routes are private."""
