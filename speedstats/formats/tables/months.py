"""The words of dates, in the languages that players' computers use."""

from speedstats.formats.tables.cells import word

_YEARS = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januar/jänner februar märz/mrz/mär april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart/mrt april mei/maj juni juli augustus/augusti september oktober november desember",
    "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
    "leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
    "ledna února března dubna května června července srpna září října listopadu prosince",
    "január február március/marts április május június július augusztus szeptember október november december",
    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "січень лютий березень квітень травень червень липень серпень вересень жовтень листопад грудень",
    "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
)
_MONTHS = {
    name: month
    for year in _YEARS
    for month, names in enumerate(word(year).split(), 1)
    for name in names.split("/")
}
DAYS_AGO = {
    name: days
    for days, names in enumerate(
        (
            "today aujourd'hui aujourd’hui heute hoy hoje oggi vandaag dzisiaj dziś сегодня 今天 今日 오늘",
            "yesterday hier gestern ayer ontem ieri gisteren wczoraj вчера 昨天 昨日 어제",
        )
    )
    for name in word(names).split()
}
# Weekdays, and the small words between a date's numbers. They say nothing that the numbers do not.
_WEEKDAYS = word(
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "lunes martes miércoles jueves viernes sábado domingo "
    "понедельник вторник среда четверг пятница суббота воскресенье пн пт сб вс"
).split()
_FILLERS = frozenset(
    word("st nd rd th of the at on de del a à às las le er um uhr den r г года в tháng thg năm lúc").split()
)
_EAST_ASIAN = frozenset("年月日号星期周週曜一二三四五六天火水木金土년월일요화수목금토")


def is_date_word(name: str) -> bool:
    return (
        name in DAYS_AGO
        or name in _FILLERS
        or _EAST_ASIAN.issuperset(name)
        or month_of(name) is not None
        or (len(name) > 1 and any(day.startswith(name) for day in _WEEKDAYS))
    )


def month_of(name: str) -> int | None:
    """The month with this name, or the only one whose name begins with these three or more letters."""
    if name in _MONTHS or len(name) < 3:
        return _MONTHS.get(name)
    months = {month for full, month in _MONTHS.items() if full.startswith(name)}
    return months.pop() if len(months) == 1 else None
