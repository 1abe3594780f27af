"""The editor's tools, each of whose gestures previews an edit and then commits one undo step."""
