python3 - <<'PYTHON'
import openpyxl

hexes = [f"{col:02}.{row:02}" for col in range(1, 5) for row in range(1, 11)]
keyed = [label for label in hexes if label not in ("01.02", "02.02", "04.07")]
rows = [["Hex", "Terrain", "Description"]] + [[label, "", "Empty"] for label in keyed]
rows.insert(11, ["01.02", "Hills", "A ferry to [[Vekth]]"])
book = openpyxl.Workbook()
for row in rows + [["01.01", "", "A well"], ["09.09", "", "Lost"]]:
    book.active.append(row)
book.save("key.xlsx")
PYTHON
# Any map would do: hexgis goes by a file's content.
printf 'labels: {col}.{row}\nextent: 01.01 to 04.10\n01.02 Sea\n' >realm.wxx
