"""SubRip and WebVTT subtitles, joined by time."""

from xlsim_st.formats.format import Format
from xlsim_st.formats.subtitles.joined import correct, join, read

FORMAT = Format("subtitles", (".srt", ".vtt"), read, join, correct)
