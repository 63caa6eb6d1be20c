"""Units with their sizes and everyday names. CLDR adds the formal names, and all currencies."""

from xlsim_st.finding import Message

# Id (CLDR's, where it has one), name in messages, size | Chinese | Uyghur | symbols.
# An id starts with its dimension. A name in several rows has several meanings, the likeliest first.
# A name that ends in ? is often no unit at all. _ stands for a space.
UNITS = """
duration-millisecond ms 1/1000 | 毫秒 | مىللىسېكۇنت | ms
duration-second s 1 | 秒 秒鐘 | سېكۇنت سېكۇند سېكونت | s? sec
duration-minute min 60 | 分钟 分鐘 分? | مىنۇت | min
duration-hour h 3600 | 小时 小時 钟头 鐘頭 | سائەت سائىت | h? hr
duration-day days 86400 | 天 日 昼夜 晝夜 工作日 自然日 | كۈن سوتكا كېچە_كۈندۈز خىزمەت_كۈنى ئىش_كۈنى |
duration-week weeks 604800 | 周 週 星期 礼拜 禮拜 | ھەپتە |
duration-month months 2629800 | 个月 個月 月 | ئاي ئېي |
duration-quarter quarters 7889400 | 季度? | پەسىل? |
duration-year years 31557600 | 年 周年 週年 年度 学年 | يىل |
duration-age years 31557600 | 岁 歲 周岁 | ياش يېش |
duration-century centuries 3155760000 | 个世纪 個世紀 | ئەسىر? |
length-picometer pm 1e-12 | | |
length-nanometer nm 1e-9 | 纳米 | نانومېتىر | nm
length-micrometer µm 1e-6 | 微米 | مىكرومېتىر | µm μm
length-millimeter mm 1e-3 | 毫米 | مىللىمېتىر | mm ㎜
length-centimeter cm 1e-2 | 厘米 釐米 公分 | سانتىمېتىر سانت سم | cm ㎝
length-decimeter dm 1e-1 | 分米 | دېتسىمېتىر | dm
length-meter m 1 | 米 公尺 | مېتىر | m?
length-kilometer km 1000 | 公里 千米 | كىلومېتىر چاقىرىم كم | km kph ㎞
length-li li 500 | 里? 华里 里路 里地 | چاقىرىم يول? لى? |
length-chi chi 1/3 | 尺 | چى گەز |
length-cun cun 1/30 | 寸 | سۇڭ |
length-inch in 0.0254 | 英寸 寸 吋 | ديۇيم ديۇم دىيۇم ئىنچ ئىنگلىز_سۇڭى سۇڭ |
length-foot ft 0.3048 | 英尺 尺 呎 | فۇت فوت ئىنگلىز_چىسى چى | ft
length-yard yd 0.9144 | 码? 碼? | يارد | yd
length-mile miles 1609.344 | 英里 哩 | مىل مايىل ئىنگلىز_مىلى چاقىرىم | mph
length-nautical-mile nmi 1852 | 海里 | دېڭىز_مىلى |
length-light-year ly 9460730472580800 | 光年 | يورۇقلۇق_يىلى نۇر_يىلى |
mass-microgram µg 1e-6 | 微克 | مىكروگرام | µg μg ug mcg
mass-milligram mg 1e-3 | 毫克 | مىللىگرام | mg ㎎
mass-gram g 1 | 克 公克 | گرام گىرام | g
mass-liang liang 50 | 两 兩 | سەر لياڭ |
mass-jin jin 500 | 斤 市斤 | جىڭ |
mass-kilogram kg 1000 | 公斤 千克 | كىلوگرام كىلو | kg ㎏
mass-tonne t 1e6 | 吨 噸 公吨 | توننا | t?
mass-ounce oz 28.35 | 盎司 | ئۇنسىيە ئۇنتسىيە | oz
mass-pound lb 453.59 | 磅 | قاداق فوند فۇنت | lb lbs
mass-carat ct 0.2 | 克拉 | كارات قىرات |
volume-microliter µl 1e-3 | 微升 | مىكرولىتىر | µl μl
volume-milliliter ml 1 | 毫升 立方厘米 | مىللىلىتىر كۇب_سانتىمېتىر | ml cc
volume-liter l 1000 | 升 公升 | لىتىر | l L
volume-gallon gal 3785.4 | 加仑 | گاللون |
volume-cubic-meter m³ 1e6 | 立方米 立方 | كۇب_مېتىر كۇب | m³ m3
volume-cubic-kilometer km³ 1e15 | 立方公里 | | km³
volume-cubic-mile mi³ 4.168e15 | | |
area-square-centimeter cm² 1e-4 | 平方厘米 | كۋادرات_سانتىمېتىر | cm² cm2
area-square-meter m² 1 | 平方米 平米 平方 平方公尺 | كۋادرات_مېتىر كۋادرات | m² m2 ㎡
area-mu mu 2000/3 | 亩 畝 | مو |
area-hectare ha 1e4 | 公顷 公頃 | گېكتار | ha
area-square-kilometer km² 1e6 | 平方公里 平方千米 | كۋادرات_كىلومېتىر | km² km2
area-square-foot ft² 0.0929 | | كۋادرات_فوت كۋادرات_ئىنگلىز_چىسى |
area-acre ac 4046.86 | 英亩 | ئىنگلىز_موسى ئاكر |
area-square-mile mi² 2589988 | | كۋادرات_ئىنگلىز_مىلى |
temperature-celsius °C 1 | 度? 摄氏度 攝氏度 | گرادۇس سېلسىيە گرادۇس_سېلسىيە | ℃ °C °
temperature-fahrenheit °F 5/9 | 华氏度 華氏度 | فارېنگېيت گرادۇس_فارېنگېيت | ℉ °F
angle-degree ° 1 | 度 华氏度 華氏度 | گرادۇس فارېنگېيت گرادۇس_فارېنگېيت فارېنگېيت_گرادۇس | ° ℉ °F
power-watt W 1 | 瓦 | ۋات | W
power-kilowatt kW 1e3 | 千瓦 | كىلوۋات | kw
power-megawatt MW 1e6 | 兆瓦 | مېگاۋات | MW
power-horsepower hp 735.5 | | | hp
energy-kilowatt-hour kWh 3600 | 千瓦时 度电 度? | كىلوۋات_سائەت گرادۇس كىلوۋات | kwh
energy-kilojoule kJ 1 | 千焦 | كىلوجوئۇل | kj
energy-kilocalorie kcal 4.184 | 千卡 大卡 卡路里 | كىلوكالورىيە كالورىيە | kcal
voltage-volt V 1 | 伏 伏特 | ۋولت | V
voltage-kilovolt kV 1e3 | 千伏 | كىلوۋولت | kv
frequency-hertz Hz 1 | 赫兹 | گېرتس | hz
frequency-kilohertz kHz 1e3 | 千赫 千赫兹 | كىلوگېرتس | khz
frequency-megahertz MHz 1e6 | 兆赫 兆赫兹 | مېگاگېرتس | mhz
frequency-gigahertz GHz 1e9 | 吉赫 千兆赫 | گىگاگېرتس | ghz
pressure-hectopascal hPa 1 | 百帕 | گېكتوپاسكال | hpa
pressure-millibar mbar 1 | | | mbar
pressure-inch-ofhg inHg 33.86 | | |
digital-byte B 1 | 字节 | بايت |
digital-kilobyte KB 1024 | 千字节 | كىلوبايت | kb
digital-megabyte MB 1048576 | 兆字节 兆? | مېگابايت | mb
digital-gigabyte GB 1073741824 | 吉字节 千兆字节 | گىگابايت | gb
digital-terabyte TB 1099511627776 | 太字节 | تېرابايت | tb
CNY-yuan yuan 1 | 元 圆 圓 块钱 塊錢 块? 塊? 元人民币 人民币 | يۈەن يۇەن كوي سوم خەلق_پۇلى | ¥ ￥ RMB CNY
CNY-jiao jiao 1/10 | 角? 毛? 角钱 毛钱 毛錢 | مو موچەن |
CNY-fen fen 1/100 | 分钱 分錢 分? | پۇڭ تىيىن |
ratio-percent - 1/100 | | پىرسەنت پروسېنت | % ％ ٪
ratio-permille - 1/1000 | | پرومىللې | ‰ ؉
points-percent - 1 | 百分点 百分點 | پىرسەنت_پوئىنت پىرسەنت_نۇقتا پىرسەنتلىك_نۇقتا پوئىنت? پىرسەنت |
multiple-times - 1 | 倍 | ھەسسە باراۋەر? قات? |
times-times - 1 | 次 遍 趟 | قېتىم رەت? مەرتەم مەررە |
piece-piece - 1 | 片 粒 颗 顆 丸 块 塊 | تال دانە تابلېتكا |
cup-cup - 1 | 杯 | ئىستاكان رومكا پىيالە |
spoon-spoon - 1 | 勺 匙 汤匙 茶匙 | قوشۇق |
"""

# Names that CLDR lacks. Those under "any" fit every currency of their kind: a dollar of any country.
CURRENCIES = """
USD | 美金 | | US$
USD any | | دوللار | $ ＄
EUR | 歐元 | ئېۋرو ياۋرۇ ئېۋرۇ | €
GBP any | 英鎊 镑 | فوند فوندستېرلىڭ فونستېرلىڭ فوند_ستېرلىڭ فۇنت ستېرلىڭ | £ ￡
JPY | 日圆 日圓 円 | يېن ئىيېن ياپون_يېنى ياپونىيە_يۈەنى | ¥ ￥
HKD | 港币 港幣 | خوڭكوڭ_دوللىرى شياڭگاڭ_پۇلى شياڭگاڭ_يۈەنى | HK$
AUD | 澳元 | |
CAD | 加元 | |
NZD | 纽元 | |
TWD | 台币 元新台币 | تەيۋەن_دوللىرى تەيۋەن_پۇلى |
KRW any | 韩币 韓元 | ۋون كورېيە_ۋونى كورېيە_پۇلى | ₩
RUB any | 卢布 盧布 | رۇبلى | ₽
KZT any | 坚戈 | تەڭگە | ₸
TRY any | 里拉 | لىرا | ₺
INR any | 卢比 盧比 | رۇپىيە رۇپى | ₹
CHF any | 法郎 | فرانك |
SAR any | 里亚尔 | رىيال |
KGS any | 索姆 | سوم |
MXN any | 比索 | پېسو |
"""

# Words that only start like a unit.
NOT_UNITS = """
年级 年級 年代 年轻 天然 天使 天气 日本 日常 日期 周围 周末 月球 月亮 分之 分别 分类 分子 分支 分区 分贝
分数 里面 米饭 元素 元旦 度过 角色 角形 毛衣 升级 升至 升到 克隆 瓦斯 次要 次方 片段 片区 尺寸 两个 两人
圆形 杯赛 分期 星期一 星期二 星期三 星期四 星期五 星期六 星期日
"""

WORDED = (
    *(Message("days"), Message("weeks"), Message("months"), Message("quarters"), Message("years")),
    *(Message("centuries"), Message("miles"), Message("yuan"), Message("jiao"), Message("fen")),
    *(Message("li"), Message("chi"), Message("cun"), Message("liang"), Message("jin"), Message("mu")),
)
