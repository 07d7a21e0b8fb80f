"""The base attack procedures. A campaign has one."""

from engine.systems import d20, gurps3, gurps4, opposed

SYSTEMS = [d20.SYSTEM, gurps3.SYSTEM, gurps4.SYSTEM, opposed.SYSTEM]
