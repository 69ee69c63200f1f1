"""The ordinary ways of saving a ranking. Each takes rows of rank, name, three times and a total."""

import io
import json
import quopri

import openpyxl

HEAD = ["Rank", "Name", "Beginner", "Intermediate", "Expert", "Total"]
CHINESE = ["排名", "姓名", "初级", "中级", "高级", "总计"]
DAY = "2020-01-31"


def rows_of(path):
    return [line.split(",") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def text(rows, separator=",", head=HEAD, encoding="utf-8", above=""):
    return (above + "".join(separator.join(row) + "\r\n" for row in [head, *rows])).encode(encoding)


def spelled(rows, spell):
    return [[*row[:2], *map(spell, row[2:])] for row in rows]


def clock(time):
    minutes, seconds = divmod(float(time), 60)
    return f"{minutes:.0f}:{seconds:05.2f}"


def holed(rows, hole):
    """The first six rows, each with another cell replaced by the cells of `hole`."""
    return [[*row[:n], *hole, *row[n + 1 :]] if n < 6 else row for n, row in enumerate(rows)]


def shortened(rows):
    """As `holed`, with the cell gone. A lost Expert time is beyond repair, so that row is whole."""
    return [rows[4] if n == 4 else row for n, row in enumerate(holed(rows, []))]


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Club ranking"], [], HEAD, *([int(r[0]), r[1], *map(float, r[2:])] for r in rows)]:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def site_cells(row):
    return [row[0], "", row[1], "", row[2], DAY, row[3], "1997-00-00", row[4], DAY, row[5]]


def site_page(rows, title="World ranking"):
    """As minesweepergame.com lays it out, with `<tr>` where `</tr>` belongs."""
    head = "<td></td>" * 4 + "".join(f"<td colspan=2>{name}</td>" for name in HEAD[2:5]) + "<td>TOTAL</td>"
    body = "".join(
        "<tr>" + "".join(f"<td class='c'><a href=x> {cell} </a></td>" for cell in site_cells(row)) + "<tr>\n"
        "<tr><td colspan=11></td><tr>"
        for row in rows
    )
    menu = "<table><tr><td>Time</td><td>NF</td><td>Expert</td></tr></table>"
    footer = "<table><tr><td>Contact</td><td>2020</td></tr></table>"
    return f"<html><title>{title}</title>{menu}<table><tr>{head}<tr>{body}</table>{footer}</html>".encode()


def mhtml(page):
    return (
        b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="cut"\r\n\r\n--cut\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(page)
        + b"\r\n--cut--\r\n"
    )


def saolei_cells(row):
    times = (f"{float(time) + added:.2f}" for time, added in zip(row[2:], (1, 1, 1, 3), strict=True))
    return [*row[:2], *(cell for time in times for cell in (time, "2.50"))]


def saolei_page(rows):
    head = "<td>排名<td>姓名" + "".join(f"<td colspan=2>{name}" for name in CHINESE[2:])
    body = "".join("<tr><td>" + "<td>".join(saolei_cells(row)) for row in rows)
    return f"<html><meta charset=gb2312><table><tr>{head}{body}</table></html>".encode("gbk")


def openms(rows):
    players = []
    for row in rows:
        beginner, intermediate, expert, total = (str(round(float(time) * 1000)) for time in row[2:])
        players += [row[0], beginner, "7", intermediate, "None", expert, "9", f"{total}.0"]
    return json.dumps({"total_page": 1, "players": players}).encode()


def pasted(rows, separator, head):
    return text([[cell for cell in site_cells(row) if cell] for row in rows], separator, head)


FORMS = {
    "clean": lambda rows: [text(rows)],
    "tabs": lambda rows: [text(rows, "\t")],
    "decimal commas": lambda rows: [text(spelled(rows, lambda time: time.replace(".", ",")), ";")],
    "quoted commas": lambda rows: [text(spelled(rows, lambda time: f'"{time}"'.replace(".", ",")))],
    "clock": lambda rows: [text(spelled(rows, clock))],
    "units": lambda rows: [text(spelled(rows, lambda time: f"{time}s"))],
    "title and blanks": lambda rows: [text([*rows[:3], [""] * 6, [], *rows[3:]], above="Total\n\n")],
    "fenced": lambda rows: [text([*rows, ["```"]], above="```\n")],
    "capitals": lambda rows: [text(rows, head=[name.upper() for name in HEAD])],
    "gbk": lambda rows: [text(rows, head=CHINESE, encoding="gbk")],
    "utf-16": lambda rows: [text(rows, "\t", encoding="utf-16")],
    "unsorted": lambda rows: [text(rows[1::2] + rows[::2])],
    "no total": lambda rows: [text([row[:5] for row in rows], head=HEAD[:5])],
    "empty cells": lambda rows: [text(holed(rows, [""]))],
    "dashes": lambda rows: [text(holed(rows, ["-"]))],
    "lost cells": lambda rows: [text(shortened(rows))],
    "repeated row": lambda rows: [text([rows[0], *rows])],
    "workbook": lambda rows: [workbook(rows)],
    "page": lambda rows: [site_page(rows)],
    "overlapping pages": lambda rows: [site_page(rows[25:]), site_page(rows[:30])],
    "mhtml": lambda rows: [mhtml(site_page(rows))],
    "saolei page, plus one": lambda rows: [saolei_page(rows)],
    "saolei pasted, plus one": lambda rows: [text(map(saolei_cells, rows), " ", CHINESE)],
    "pasted": lambda rows: [text(map(site_cells, rows), "\t", ["", "", "", "", *HEAD[2:]])],
    "pasted, empty cells lost": lambda rows: [pasted(rows, "\t", HEAD[2:])],
    "pasted under a whole header": lambda rows: [
        pasted(rows, "\t", ["", "", "", "", "Beginner", "", "Intermediate", "", "Expert", "", "TOTAL"])
    ],
    "pasted, no tabs": lambda rows: [pasted(rows, " ", HEAD[2:])],
    "pasted, no header": lambda rows: [pasted(rows, " ", [])],
    "pasted with commas": lambda rows: [pasted(rows, ",", [])],
    "pasted, lost cells": lambda rows: [text(shortened(rows), " ")],
    "openms": lambda rows: [openms(rows[start : start + 20]) for start in range(0, len(rows), 20)],
}
