"""How placeholders, tags and links are typed.

Every part is bounded, or consumes what it scans, so that a search takes linear time.
"""

_NAME = r"[A-Za-z_][A-Za-z0-9_]{0,60}+"
_SIZE = r"[-+#0']{0,3}(?:[1-9][0-9]?|\*)?(?:\.(?:[0-9]{1,2}|\*))?(?:hh?|ll?|z(?=[dux]))?"
_PRINTF = (
    rf"%(?:[1-9][0-9]?\$|\(\w{{1,60}}\)),?{_SIZE}(?:t[A-Za-z]|[A-Za-z@])"
    r"|%[A-Z][A-Z0-9_]{2,40}%|%%|%#@\w{1,60}@"
    # After a digit the sign is mostly per cent, as in 50%off and 5%din.
    rf"|(?<![0-9])%{_SIZE}(?:[sd@]|[A-Za-z](?![A-Za-z0-9]))|%(?:\.[0-9]{{1,2}}f|0[1-9]d)|%[sd](?![A-Za-z])"
)
_BRACES = (
    r"\{\{\{[^{}\n]{1,100}\}\}\}|\{\{[^{}\n]{1,100}\}\}|\{%[^{}\n]{1,100}%\}|[$%#]\{[^{}\n]{1,100}\}"
    r"|\{ ?(?:[$-]?\w[\w.\[\]-]{0,60}+)?(?:![rsa])?(?:,-[0-9]{1,3})?(?::[^{}\n]{1,30}"
    r"|, ?(?:number|date|time|duration|ordinal|spellout)(?:,[^{}\n]{1,40})?)? ?\}"
)
_DOLLAR = rf"\$t\([\w.:-]{{1,100}}\)|\$\({_NAME}\)|(?<![A-Z])\${_NAME}(?:\$(?![A-Za-z]))?"
PLACEHOLDER = f"{_PRINTF}|{_BRACES}|{_DOLLAR}"
#: Uyghur also types five per cent as %5, so `find_codes` takes only those that count up from %1.
NUMBERED = r"(?<![0-9])%L?([1-9])(?![0-9]|[.,][0-9])"

_VALUE = r"""(?:\\?"[^"<>]{0,2000}+"|'[^'<>]{0,2000}+'|[“”][^“”<>]{0,2000}+[“”]|[^\s"'<>]{1,2000}+)"""
_FLAG = "(?:disabled|checked|selected|hidden|required|readonly|download|controls|open|async|defer)"
ATTRIBUTE = rf"([A-Za-z_:@][\w:.-]{{0,60}}+)\s{{0,3}}=\s{{0,3}}({_VALUE})"
_ELEMENT = (
    rf"</?(?:[A-Za-z][A-Za-z0-9:_-]{{0,60}}+|[0-9]{{1,2}})(?:={_VALUE})?"
    rf"(?:\s{{1,40}}+(?:{ATTRIBUTE}|{_FLAG})){{0,30}}+\s{{0,9}}/?>"
)
TAG = (
    rf"{_ELEMENT}|<!--[^<>]{{0,500}}-->"
    r"|&lt;/?[A-Za-z][A-Za-z0-9]{0,20}(?: [^&<>=]{1,20}=[^&<>]{1,300}| ?/)?(?:&gt;|>)"
    r"|\[/?(?:[bius]|url|img|color|size|quote|code)(?:=[^\[\]\s]{1,300})?\]"
    r"|\{\\[a-z][^{}]{0,100}\}|\\[nrt]"
)
ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9.]{1,40});|&nbsp"

_IN_URL = r"[A-Za-z0-9._~:/?#@!$&*+,;=%{}|-]"
# Brackets belong to an address only in pairs, and the mark that ends the sentence never does.
_REST = rf"(?:(?![,;]https?:){_IN_URL}|\({_IN_URL}{{1,100}}+\))*(?<![.,;:!?*~|{{-])"
_START = r"(?<![A-Za-z0-9_.@-])"
_HOST = r"(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}+\.){1,8}"
_DOMAINS = "com|org|net|edu|gov|info|biz|io|cn|kz|uk|ru|tr|de|jp|hk|tw|tv|app|dev"
_EXTENSIONS = (
    "txt|md|pdf|docx?|xlsx?|pptx?|csv|tsv|xml|html?|json|ya?ml|toml|ini|cfg|conf|log|zip|rar|gz|7z|exe|dll"
    "|apk|jpe?g|png|gif|svg|mp[34]|wav|py|sh|bat|vcf"
)
_STEP = r"[A-Za-z0-9_.$%{}*+~-]"
# A folder may have spaces or any letters in its name, since the next separator shows where it ends.
_WINDOWS_FOLDER = r"[\w.$%{}~()-]{1,60}+(?: [A-Za-z0-9().-]{1,30}+){0,3}+\\{1,2}"
_ROOTS = "bin|boot|data|dev|etc|home|mnt|opt|proc|root|sdcard|system|tmp|usr|var|Applications|Library|Users"
LINK = (
    rf"(?<![A-Za-z])(?:[A-Za-z]{{2,20}}://|mailto:|www\.)(?=[A-Za-z0-9/%{{$]){_REST}"
    rf"|{_START}[A-Za-z0-9][A-Za-z0-9_.+-]{{0,63}}+@{_HOST}[A-Za-z]{{2,20}}"
    rf"|{_START}{_HOST}(?:{_DOMAINS})(?![A-Za-z0-9])(?::[0-9]{{2,5}})?(?:/{_REST})?"
    rf"|(?:(?<![A-Za-z0-9])[A-Za-z]:|%[A-Za-z]{{3,20}}%|\\(?=\\[A-Za-z0-9]{{2,60}}\\))\\{{1,2}}"
    rf"(?:{_WINDOWS_FOLDER}){{0,30}}+{_STEP}*(?<!\.)"
    rf"|(?<![A-Za-z0-9_/.%)}}<])(?:(?:~|\.\.?|[A-Z]:)/|/(?=\.?[a-z_]{_STEP}{{1,60}}+/{_STEP}|(?:{_ROOTS})(?![A-Za-z])))"
    rf"(?:{_STEP}|/)+(?<!\.)"
    rf"|{_START}(?<![/\\])(?:[A-Za-z0-9_-]{{1,60}}+[./\\]){{1,12}}(?<=\.)(?:{_EXTENSIONS})(?![A-Za-z0-9])"
)
