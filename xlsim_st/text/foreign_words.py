"""Words whose letters alone would put them in the wrong language."""

_PRODUCTS = """
adobe alipay amazon android apple baidu bluetooth douyin excel firefox gmail google huawei instagram intel
ipad iphone java linux nokia ok outlook python safari samsung skype sony taobao telegram twitter ubuntu unix
wechat weibo wi fi wifi windows word xiaomi yahoo youtube zoom
"""
_BRANDS = """
airdrop alibaba bing chrome chromium cookie debian dropbox facebook git github hangouts harmony honor ios
lenovo meta microsoft mozilla netflix nike office opera oppo photoshop pixel pocket siri tencent tesla
thunderbird tiktok toyota vivo whatsapp wikipedia yandex
"""
_UNITS = """
am pm bit byte cm dp dpi fps ft ghz hz kb kbps kg km kw mah mb mbps mg min ml mm mph ms px yyyy yy dd hh ss
"""
_ENGLISH = """
a about accept account add all allow an and apply are as at back be browse by call can cancel change clear
close confirm connect continue copy create cut default delete details disable do done down download edit
enable error exit failed file files find finish folder for forward from good goodbye have hello help here
hide history home in insert install is it language loading log login logout menu message more morning move
name new next no none not now of off on open options or out password paste pause please preview previous
print quit redo refresh remove rename replace reply reset restart retry save search select send settings
share show sign skip sorry start stop submit success thank thanks that the then this to try undo unknown up
update upload user username view wait warning was welcome will window with world yes you your
"""
_RUSSIAN_LOANS = """
автобус адрес актёр аэропорт билет вертолёт вокзал институт компьютер концерт магазин паспорт поезд
программа режиссёр самолёт система станция тема университет фильм шофёр
"""

#: Kept in Latin letters inside Latin Uyghur.
PRODUCTS = frozenset(_PRODUCTS.split())
#: Needs no translating.
NAMES = PRODUCTS | frozenset((_BRANDS + _UNITS).split())
#: English, and no name, even with a capital.
ENGLISH = frozenset(_ENGLISH.split())
#: Cyrillic Uyghur spells these exactly as Russian does.
RUSSIAN_LOANS = frozenset(_RUSSIAN_LOANS.split())
