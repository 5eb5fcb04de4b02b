# An order form in Qt. Submit writes what the program itself holds to the file that the first argument names.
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
prices = qt.QTableWidget(2, 2)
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


submit.clicked.connect(record)
layout = qt.QFormLayout(form)
layout.addRow("Customer", customer)
layout.addRow("Size", size)
for widget in (gift, express, submit, status, prices):
    layout.addRow(widget)
form.resize(420, 360)
form.show()
app.exec()
