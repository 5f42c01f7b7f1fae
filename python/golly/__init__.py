"""Golly's scripting commands, under the name by which its scripts import them."""

from gameolife.golly import *  # noqa: F403
