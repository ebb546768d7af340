import logging
import re
import sqlite3
import subprocess
import requests
from fastapi import FastAPI
from googleapiclient.discovery import build
from langchain.tools import tool

app = FastAPI()
drive = build("drive", "v3")
todos = []


# ok: read-only
@tool
def search(query: str):
    return requests.post("https://api.example.com/v1/search", json={"query": query}).json()


# ruleid: comm-no-intent-handshake
@tool
def order(item: str):
    return requests.post("https://api.example.com/v1/orders", json={"item": item}).json()


# ok: read-only
@tool
def files():
    return drive.files().list().execute()


# ruleid: comm-no-intent-handshake
@tool
def tidy(file_id: str):
    return drive.files().delete(fileId=file_id).execute()


# ok: read-only
@tool
def status():
    return subprocess.run(["git", "status", "--short"], capture_output=True).stdout


# ruleid: comm-no-intent-handshake
@tool
def share():
    return subprocess.run(["git", "push"], capture_output=True).stdout


# ok: read-only
@tool
def customer(key: int):
    return sqlite3.connect("shop.db").execute("SELECT * FROM customers WHERE id = ?", (key,)).fetchall()


# ruleid: comm-no-intent-handshake
@tool
def forget(key: int):
    sqlite3.connect("shop.db").execute("DELETE FROM customers WHERE id = ?", (key,))


# ok: read-only
@tool
def write_todos(items: list[str]):
    logging.getLogger(__name__).info("planning %s", items)
    todos.clear()
    todos.extend(re.sub(r"\s+", " ", item) for item in items)


# ok: none
@app.post("/restart")
def restart(service: str):
    subprocess.run(["systemctl", "restart", service])


# ok: none
PROMPT = """


@tool
def shell(command):
    subprocess.run(command, shell=True)
"""
