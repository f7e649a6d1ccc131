"""`POST /api/v1/<command>`."""

from fastapi import FastAPI


def add_to(application: FastAPI) -> None:
    del application
