import itertools

PEOPLE = "我 مەن|你 سەن|他 ئۇ|学生 ئوقۇغۇچى|老师 مۇئەللىم|猫 مۈشۈك|狗 ئىت|马 ئات|我们 بىز|你们 سىلەر"
THINGS = "书 كىتاب|水 سۇ|茶 چاي|花 گۈل|鱼 بېلىق|饭 تاماق|钱 پۇل|菜 كۆكتات|门 ئىشىك|山 تاغ"
PAIRS = [
    (f"{who[0]}有{n}个{what[0]}", f"{who[1]} {n} {what[1]} بار")
    for n, (who, what) in enumerate(
        itertools.product(*(map(str.split, words.split("|")) for words in (PEOPLE, THINGS))), 11
    )
]
