"""Live dice come from the operating system, so that no run of rolls predicts the next."""

import secrets

below = secrets.randbelow
