SPECS = [
    {
        "name": "drop_folder",
        "description": "Removes a folder",
        "parameters": {
            "type": "object",
        },
    },
]
