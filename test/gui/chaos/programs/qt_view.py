"""The order desk in Qt."""
from PyQt5.QtCore import QEvent, QSocketNotifier, QTimer
from PyQt5.QtGui import QWindow
from PyQt5.QtWidgets import (QApplication, QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QLabel, QLineEdit, QMessageBox,
                             QPushButton, QRadioButton, QStyle, QTableWidget, QTableWidgetItem, QToolButton, QWidget)


class View(QWidget):
    def __init__(self, desk):
        super().__init__(windowTitle=desk.title)
        self.desk, self.controls, self.box = desk, {}, None
        form = QFormLayout(spacing=10)
        for name in desk.fields:
            field = self.add(name, QLineEdit())
            field.textEdited.connect(lambda text, field=field: self.mangle(field, text))
            form.addRow(name, field)
        for name, choices in desk.lists.items():
            choice = self.add(name, QComboBox(styleSheet="combobox-popup: 0"))
            choice.addItems(choices)
            choice.activated[str].connect(lambda text, name=name: desk.note("chose", name, text))
            form.addRow(name, choice)
        form.addRow("Handling", self.row(self.add(name, QCheckBox(name)) for name in desk.checks))
        form.addRow("Invoice", self.row(self.add(name, QRadioButton(name)) for name in desk.radios))
        submit = self.add("Submit", QPushButton("Submit", clicked=lambda: desk.submit()))
        icon = self.add("icon", QToolButton(icon=self.style().standardIcon(QStyle.SP_TrashIcon)))
        form.addRow(self.row([submit, icon]))
        self.status = QLabel("Ready")
        form.addRow(self.status)
        self.table = QTableWidget(len(desk.rows), len(desk.columns), minimumWidth=350)
        self.table.setHorizontalHeaderLabels(desk.columns)
        self.show_rows()
        self.table.itemChanged.connect(self.edited)
        both = QHBoxLayout(self, spacing=20)
        both.addLayout(form)
        both.addWidget(self.table)
        self.resize(720, 330)
        self.show()
        self.windowHandle().installEventFilter(self)

    def add(self, name, control):
        self.controls[name] = control
        return control

    def row(self, controls):
        layout = QHBoxLayout()
        for control in controls:
            layout.addWidget(control)
        layout.addStretch()
        return layout

    def mangle(self, field, text):
        kept = self.desk.mangled(text)
        if kept != text:
            field.setText(kept)

    def edited(self, item):
        self.table.blockSignals(True)
        item.setText(self.desk.edited(item.row(), item.column(), item.text()))
        self.table.blockSignals(False)

    def eventFilter(self, source, event):
        kind = event.type()
        if not isinstance(source, QWindow):
            return False
        if kind == QEvent.MouseMove:
            return self.desk.meets("hover")
        if kind == QEvent.KeyPress and event.text().isprintable() and event.text():
            return self.desk.meets("key")
        return kind == QEvent.MouseButtonPress and self.desk.pressed(*self.thing_at(event.pos()))

    def thing_at(self, point):
        viewport = self.table.viewport()
        cell = viewport.rect().contains(viewport.mapFrom(self, point)) and self.table.itemAt(viewport.mapFrom(self, point))
        if cell:
            return self.desk.rows[cell.row()][0], self.desk.columns[cell.column()]
        return [name for name, one in self.controls.items() if one.rect().contains(one.mapFrom(self, point))]

    def show_rows(self):
        self.table.blockSignals(True)
        for row, texts in enumerate(self.desk.rows):
            for column, text in enumerate(texts):
                if self.table.item(row, column):
                    self.table.item(row, column).setText(text)
                else:
                    self.table.setItem(row, column, QTableWidgetItem(text))
        self.table.blockSignals(False)

    def show_title(self, text):
        self.setWindowTitle(text)

    def show_status(self, text):
        self.status.setText(text)

    def ask(self):
        self.box = QMessageBox(QMessageBox.Question, *self.desk.question, QMessageBox.Yes | QMessageBox.No, self)
        self.box.buttonClicked.connect(lambda button: self.desk.note("answer", button.text()))
        self.box.show()

    def move(self, x, y):
        super().move(int(x / self.devicePixelRatioF()), int(y / self.devicePixelRatioF()))

    def later(self, ms, work):
        QTimer.singleShot(ms, work)

    def values(self):
        read = {QLineEdit: QLineEdit.text, QComboBox: QComboBox.currentText, QCheckBox: QCheckBox.isChecked,
                QRadioButton: QRadioButton.isChecked}
        return {name: read[type(one)](one) for name, one in self.controls.items() if type(one) in read}

    def calm(self):
        if self.box:
            self.box.hide()
            self.box.deleteLater()
            self.box = None
        for name in self.desk.lists:
            self.controls[name].hidePopup()
        for editor in self.table.findChildren(QLineEdit):
            self.table.closeEditor(editor, 0)


def run(desk, _):
    app = QApplication(["desk"])
    desk.view = View(desk)
    QSocketNotifier(0, QSocketNotifier.Read, app, activated=desk.hear)
    app.exec_()
