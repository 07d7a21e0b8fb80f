"""The base attack procedures. A campaign has one."""

from engine.systems import d20

SYSTEMS = [d20.SYSTEM]
