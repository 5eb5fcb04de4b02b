"""The order desk in Tk, with classic and themed controls side by side."""
import tkinter as tk
from tkinter import font, ttk

ICON = "#define i_width 16\n#define i_height 16\nstatic unsigned char i_bits[] = {\n%s };" % ", ".join(
    f"0x{byte:02x}" for row in [0x03C0, 0x7FFE, 0, *[0x3FFC, 0x2994] * 6, 0x3FFC] for byte in (row & 255, row >> 8))


class View:
    def __init__(self, desk, scale):
        self.desk, self.names, self.variables, self.box, self.editor = desk, {}, {}, None, None
        self.root = root = tk.Tk()
        root.title(desk.title)
        for name in ("TkDefaultFont", "TkTextFont", "TkHeadingFont"):
            font.nametofont(name).configure(size=-13)  # Xft applies the display's scale.
        self.gap = round(5 * scale)
        self.form = tk.Frame(root)
        self.form.pack(side="left", padx=2 * self.gap, pady=self.gap)
        for name, kind in zip(desk.fields, (tk.Entry, ttk.Entry, tk.Entry)):
            text = self.variables[name] = tk.StringVar()
            field = kind(self.form, textvariable=text, width=24)
            text.trace_add("write", lambda *_, text=text: text.set(desk.mangled(text.get())))
            self.add_row(name, {name: field})
        for name, choices in desk.lists.items():
            self.variables[name] = tk.StringVar(value=choices[0])
            choice = ttk.Combobox(self.form, textvariable=self.variables[name], values=choices, state="readonly", width=22)
            choice.bind("<<ComboboxSelected>>", lambda event, name=name: desk.note("chose", name, event.widget.get()))
            self.add_row(name, {name: choice})
        self.variables.update({name: tk.BooleanVar() for name in desk.checks})
        self.add_row("Handling", {name: kind(self.form, text=name, variable=self.variables[name])
                                  for name, kind in zip(desk.checks, (ttk.Checkbutton, tk.Checkbutton))})
        self.invoice = tk.StringVar(value="none")
        self.add_row("Invoice", {name: kind(self.form, text=name, value=name, variable=self.invoice)
                                 for name, kind in zip(desk.radios, (ttk.Radiobutton, tk.Radiobutton))})
        self.icon = tk.BitmapImage(data=ICON)
        self.add_row("", {"Submit": tk.Button(self.form, text="Submit", command=desk.submit),
                          "icon": tk.Button(self.form, image=self.icon, width=24, height=24)})
        self.status = tk.Label(self.form, text="Ready")
        self.status.grid(column=0, columnspan=3, sticky="w", pady=self.gap)
        self.make_table(scale)
        root.bind_class("Spy", "<Motion>", lambda _: "break" if desk.meets("hover") else None)
        root.bind_class("Spy", "<Key>", lambda e: "break" if e.char and e.char.isprintable() and desk.meets("key") else None)
        root.bind_class("Spy", "<Button-1>", lambda e: "break" if desk.pressed(*self.thing_at(e)) else None)
        for widget in (root, self.form, self.table, *self.form.winfo_children()):
            self.spy_on(widget)

    def spy_on(self, widget):
        widget.bindtags(("Spy", *widget.bindtags()))

    def add_row(self, label, controls):
        row = self.form.grid_size()[1]
        tk.Label(self.form, text=label).grid(row=row, column=0, sticky="w", padx=(0, 2 * self.gap), pady=self.gap)
        for at, (name, control) in enumerate(controls.items()):
            control.grid(row=row, column=1 + at, columnspan=3 - len(controls), sticky="w")
            self.names[control] = name

    def make_table(self, scale):
        ttk.Style().configure("Treeview", rowheight=round(22 * scale))
        self.table = ttk.Treeview(self.root, columns=self.desk.columns, show="headings", height=10)
        for name in self.desk.columns:
            self.table.heading(name, text=name)
            self.table.column(name, width=round(110 * scale))
        for at, row in enumerate(self.desk.rows):
            self.table.insert("", "end", iid=at, values=row)
        bar = ttk.Scrollbar(self.root, command=self.table.yview)
        self.table.configure(yscrollcommand=bar.set)
        self.table.pack(side="left", pady=2 * self.gap)
        bar.pack(side="left", fill="y", pady=2 * self.gap, padx=(0, 2 * self.gap))
        self.table.bind("<Double-1>", self.open_editor)

    def cell_at(self, event):
        left, top = (self.editor.winfo_x(), self.editor.winfo_y()) if event.widget is self.editor else (0, 0)
        x, y = left + event.x, top + event.y
        row = self.table.identify_row(y)
        return row and (int(row), int(self.table.identify_column(x)[1:]) - 1)

    def thing_at(self, event):
        cell = event.widget in (self.table, self.editor) and self.cell_at(event)
        if cell:
            return self.desk.rows[cell[0]][0], self.desk.columns[cell[1]]
        return [self.names[event.widget]] if event.widget in self.names else []

    def open_editor(self, event):
        """Tk's table cannot be edited, so programs lay a field over the cell."""
        self.close_editor()
        row, column = self.cell_at(event)
        x, y, width, height = self.table.bbox(row, column)
        self.editor = tk.Entry(self.table)
        self.editor.insert(0, self.desk.rows[row][column])
        self.editor.place(x=x, y=y, width=width, height=height)
        self.editor.focus_set()
        self.spy_on(self.editor)
        self.editor.bind("<Return>", lambda _: (self.desk.edited(row, column, self.editor.get()), self.show_rows()))
        self.editor.bind("<Escape>", lambda _: self.close_editor())
        return "break"

    def close_editor(self):
        if self.editor:
            self.editor.destroy()
            self.editor = None

    def show_rows(self):
        self.close_editor()
        for at, row in enumerate(self.desk.rows):
            self.table.item(at, values=row)

    def show_title(self, text):
        self.root.title(text)

    def show_status(self, text):
        self.status.configure(text=text)

    def ask(self):
        title, text = self.desk.question
        box = self.box = tk.Toplevel(self.root)
        box.title(title)
        box.transient(self.root)
        tk.Label(box, text=text).pack(padx=4 * self.gap, pady=4 * self.gap)
        for answer in ("No", "Yes"):
            button = tk.Button(box, text=answer, command=lambda answer=answer: (self.desk.note("answer", answer), self.calm()))
            button.pack(side="right", padx=2 * self.gap, pady=2 * self.gap)
        box.bind("<Map>", lambda event: event.widget is box and (box.grab_set(), button.focus_set()))
        box.update_idletasks()

    def move(self, x, y):
        self.root.geometry(f"+{x}+{y}")

    def later(self, ms, work):
        self.root.after(ms, work)

    def values(self):
        chosen = {name: self.invoice.get() == name for name in self.desk.radios}
        return {**{name: variable.get() for name, variable in self.variables.items()}, **chosen}

    def calm(self):
        if self.box:
            self.box.destroy()
            self.box = None
        for control in self.names:
            if isinstance(control, ttk.Combobox):
                self.root.tk.call("ttk::combobox::Unpost", control)
        self.close_editor()


def run(desk, scale):
    desk.view = View(desk, scale)
    desk.view.root.tk.createfilehandler(0, tk.READABLE, desk.hear)
    desk.view.root.mainloop()
