"""A few games in each form that a history has."""

import io
from datetime import datetime

import openpyxl

STATS_CSV = (
    "Day,Month,Year,Hour,Min,Sec,mode,Time,BBBV,BBBVs,style,cell0,cell1,cell2,cell3,cell4,cell5,cell6,cell7,"
    "cell8,Lcl,Rcl,Dcl,Leff,Reff,Deff,Openings,Islands,Path,GZiNi,HZiNi\n"
)
WIN = "2,1,2024,0,0,3,BEG,5.50,11,2.00,Flag,20,24,8,2,0,0,0,0,0,12,1,2,11,0,0,2,0,700,0,0\n"
TEXTSTATS = (
    "Mode,Event,Year,Month,Day,Hour,Minute,Second,Level,Width,Height,Mines,Time,Solved 3BV,3BV,ZiNi,HZiNi,"
    "Openings,Islands,Left Clicks,Right Clicks,Double Clicks,Left Effective Clicks,Right Effective Clicks,"
    "Double Effective Clicks,Path,Ones,Twos,Threes,Fours,Fives,Sixes,Sevens,Eights\n"
)
PANELS = """Simulated Ada
2 March 2025, 10:15
Time: 30.250 sec
Estimated time: 90.750
3BV: 40 / 120
3BV/sec: 1.3223
Clicks: 45+5
Efficiency: 80%

Simulated Bo
Today, 11:00
Time: 70.000 sec
3BV: 140
3BV/s: 2.0000
Clicks: 150+25
"""
TEXTSTATS_ROW = "{},2024,5,6,7,8,9,BEG,9,9,10,4.5,{},12,9,9,2,1,8,2,3,7,2,2,410,20,9,1,0,0,0,0,0\n"
MINESWEEPER_X = (
    (
        "Level Height Width Mines Time 3BV Solved 3BV/sec Est Left Middle Right Date Started\n"
        "Exp 16 30 99 2,50 150 0 0,00 0,00 2 0 0 août_3_2021 01:02:03_PM\n"
        "Beg 8 8 10 5,00 10 10 2,00 5,00 12 1 2 déc._4_2021 12:02:03_AM\n"
    )
    .replace(" ", "\t")
    .replace("_", " ")
)
BV_DISTRIBUTION = (
    "Index,Time,NF,3BV,3BV/s,Eff,Date,Id,Link,Complete\n"
    "1,4.250,1,17,4.0,85%,2025/03/02 10:15,71,link,1\n"
    "2,2.000,0,20,1.5,60%,2025/03/02 10:16,72,link,0\n"
)
SITE_ROWS = "1\t60.500\tNF\t121\t2.0\t85%\t2 March 2025, 10:15\n2\t9.000\t\t9 / 160\t1.0\t50%\tToday, 09:30\n"
TYPED = (
    "Date,Level,Time,3BV,Clicks,Result,Player\n"
    "2025-03-14 19:04:11+01:00,Expert,1:02.35,150,180+20,won,Simulated Ada\n"
    "15.03.2025 09:00,int,20.5 s,60,80,lost,\n"
)


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["My games"],
        ["Date", "Level", "Time", "3BV"],
        [datetime(2025, 3, 14, 19, 4), "exp", 62.35, 150],
    ):
        book.active.append(row)
    book.save(out)
    return out.getvalue()


_TEXTS = {
    "stats_csv": STATS_CSV + WIN + WIN.replace("5.50", "6.25"),
    "textstats": TEXTSTATS
    + TEXTSTATS_ROW.format("Classic,WIN", 12)
    + TEXTSTATS_ROW.format("Classic,BLAST", 3),
    "minesweeper_x": MINESWEEPER_X,
    "bv_distribution": BV_DISTRIBUTION,
    "site_table": "#\tTime\tNF\t3BV\t3BV/s\tEff\tDate\n" + SITE_ROWS,
    "panels": PANELS,
    "typed": TYPED,
}
FILES = {name: text.encode() for name, text in _TEXTS.items()} | {"workbook": workbook()}
