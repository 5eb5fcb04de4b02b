# An order form in Qt. Submit writes what the program itself holds to the file that the first argument names,
# and shows a table.
import json
import sys

from PySide6 import QtWidgets as qt

app = qt.QApplication([])
form = qt.QWidget(windowTitle="Qt order", objectName="order")
customer = qt.QLineEdit(objectName="customer")
size = qt.QComboBox(objectName="size")
size.addItems(["Small", "Medium", "Large"])
gift = qt.QCheckBox("Gift wrap")
express = qt.QRadioButton("Express")
# The table has a window of its own, since Wine takes a fifth of a second or more for each element of a tree.
price_list = qt.QWidget(windowTitle="Prices")
prices = qt.QTableWidget(2, 2)
qt.QVBoxLayout(price_list).addWidget(prices)
prices.setHorizontalHeaderLabels(["City", "Price"])
prices.verticalHeader().hide()
for row, cells in enumerate([("Osaka", "120"), ("Lima", "85")]):
    for column, text in enumerate(cells):
        prices.setItem(row, column, qt.QTableWidgetItem(text))
submit = qt.QPushButton("Submit", objectName="submit")
status = qt.QLabel("Not sent")


def record():
    order = {"customer": customer.text(), "size": size.currentText(), "gift": gift.isChecked(), "express": express.isChecked()}
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        json.dump(order, file)
    status.setText("Order placed")
    price_list.show()


submit.clicked.connect(record)
layout = qt.QFormLayout(form)
layout.addRow("Customer", customer)
layout.addRow("Size", size)
for widget in (gift, express, submit, status):
    layout.addRow(widget)
form.resize(420, 200)
form.show()
app.exec()
