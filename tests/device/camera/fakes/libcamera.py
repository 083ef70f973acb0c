"""Stands in for the one thing that is taken from libcamera itself."""

from types import SimpleNamespace

controls = SimpleNamespace(AfModeEnum=SimpleNamespace(Manual=0, Auto=1))
