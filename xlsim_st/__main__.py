"""`python -m xlsim_st` is the `xlsim` command, in the form that torchrun can start."""

import sys

from xlsim_st.cli import main

if __name__ == "__main__":
    sys.exit(main())
