"""Deals seeded hands, legal or with a planted fault. The dealer does not use the engine."""

from studaudit.simulation.session import Dealt, Plan, Session

__all__ = ["Dealt", "Plan", "Session"]
