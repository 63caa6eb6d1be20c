"""`xlsim_st.Index`: what goes into an index, and what a search of it returns."""

from xlsim_st.tasks.search.hit import Hit
from xlsim_st.tasks.search.index import Index

__all__ = ["Hit", "Index"]
