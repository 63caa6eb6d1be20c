"""Finds translations in two unordered lists."""

from xlsim_st.tasks.mine.miner import MinedPair, Miner, mine

__all__ = ["MinedPair", "Miner", "mine"]
