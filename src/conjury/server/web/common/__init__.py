"""What every route shares: guards, requests, responses, templates and sockets."""
