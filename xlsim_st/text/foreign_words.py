"""Words whose letters alone would put them in the wrong language."""

_PRODUCTS = """
adobe alipay amazon android apple baidu bluetooth douyin excel firefox gmail google huawei instagram intel
ipad iphone java linux nokia ok outlook python safari samsung skype sony taobao telegram twitter ubuntu unix
wechat weibo wi fi wifi windows word xiaomi yahoo youtube zoom
"""
_RUSSIAN_LOANS = """
автобус адрес актёр аэропорт билет вертолёт вокзал институт компьютер концерт магазин паспорт поезд
программа режиссёр самолёт система станция тема университет фильм шофёр
"""

#: Kept in Latin letters inside Latin Uyghur.
PRODUCTS = frozenset(_PRODUCTS.split())
#: Cyrillic Uyghur spells these exactly as Russian does.
RUSSIAN_LOANS = frozenset(_RUSSIAN_LOANS.split())
