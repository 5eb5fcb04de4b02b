"""The order desk in GTK."""
import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk


class View:
    def __init__(self, desk, scale):
        self.desk, self.controls, self.box, self.editor = desk, {}, None, None
        self.window = Gtk.Window(title=desk.title)
        self.form = Gtk.Grid(row_spacing=6, column_spacing=12)
        for name in desk.fields:
            self.add_row(name, self.add(name, Gtk.Entry(width_chars=22)))
            self.controls[name].connect("changed", lambda field: GLib.idle_add(self.mangle, field, priority=-100))
        for name, choices in desk.lists.items():
            choice = self.add(name, Gtk.ComboBoxText())
            for text in choices:
                choice.append_text(text)
            choice.set_active(0)
            choice.connect("changed", lambda one, name=name: desk.note("chose", name, one.get_active_text()))
            self.add_row(name, choice)
        self.add_row("Handling", *(self.add(name, Gtk.CheckButton(label=name)) for name in desk.checks))
        group = Gtk.RadioButton()
        self.add_row("Invoice", *(self.add(name, Gtk.RadioButton(label=name, group=group)) for name in desk.radios))
        self.none_chosen = group
        submit = self.add("Submit", Gtk.Button(label="Submit"))
        submit.connect("clicked", lambda _: desk.submit())
        self.add_row("", submit, self.add("icon", Gtk.Button(image=Gtk.Arrow(arrow_type=Gtk.ArrowType.LEFT))))
        self.status = Gtk.Label(label="Ready", xalign=0)
        self.form.attach(self.status, 0, len(self.form.get_children()), 2, 1)
        both = Gtk.Box(spacing=20, margin=12)
        both.add(self.form)
        both.add(self.make_table(scale / int(scale)))
        self.window.add(both)
        self.window.add_events(Gdk.EventMask.POINTER_MOTION_MASK)
        self.window.show_all()
        Gdk.event_handler_set(self.spy)

    def add(self, name, control):
        self.controls[name] = control
        return control

    def add_row(self, label, *controls):
        box = Gtk.Box(spacing=12)
        for control in controls:
            box.pack_start(control, len(controls) == 1, True, 0)
        top = len(self.form.get_children())
        self.form.attach(Gtk.Label(label=label, xalign=0), 0, top, 1, 1)
        self.form.attach(box, 1, top, 1, 1)

    def make_table(self, font_scale):
        self.store = Gtk.ListStore(str, str, str)
        for row in self.desk.rows:
            self.store.append(row)
        self.table = Gtk.TreeView(model=self.store)
        for at, name in enumerate(self.desk.columns):
            cell = Gtk.CellRendererText(editable=True)
            cell.connect("edited", self.edited, at)
            cell.connect("editing-started", lambda _, editor, __: setattr(self, "editor", editor))
            column = Gtk.TreeViewColumn(name, cell, text=at)
            column.set_fixed_width(int(110 * font_scale))
            self.table.append_column(column)
        scrolled = Gtk.ScrolledWindow(shadow_type=Gtk.ShadowType.IN, hscrollbar_policy=Gtk.PolicyType.NEVER)
        scrolled.add(self.table)
        return scrolled

    def mangle(self, field):
        kept = self.desk.mangled(field.get_text())
        if kept != field.get_text():
            field.set_text(kept)
            field.set_position(-1)

    def edited(self, _, path, text, column):
        self.store[path][column] = self.desk.edited(int(path), column, text)

    def spy(self, event, *_):
        window = event.get_window()
        is_ours = window is not None and window.get_toplevel() == self.window.get_window()
        if not (is_ours and self.drops(event)):
            Gtk.main_do_event(event)

    def drops(self, event):
        if event.type == Gdk.EventType.MOTION_NOTIFY:
            return self.desk.meets("hover")
        if event.type == Gdk.EventType.KEY_PRESS and event.key.string.isprintable() and event.key.string:
            return self.desk.meets("key")
        return event.type == Gdk.EventType.BUTTON_PRESS and self.desk.pressed(*self.thing_at(event))

    def thing_at(self, event):
        """It goes by the event's own coordinates, since the window may have moved."""
        x, y = self.in_window(event.get_window(), *event.get_coords()[1:])
        left, top = self.in_window(self.table.get_bin_window(), 0, 0)
        cell = x >= left and y >= top and self.table.get_path_at_pos(int(x - left), int(y - top))
        if cell:
            return self.desk.rows[int(str(cell[0]))][0], cell[1].get_title()

        def holds(control):
            corner, size = control.translate_coordinates(self.window, 0, 0), control.get_allocation()
            return 0 <= x - corner[0] < size.width and 0 <= y - corner[1] < size.height

        return [name for name, control in self.controls.items() if holds(control)]

    def in_window(self, part, x, y):
        while part != self.window.get_window():
            (x, y), part = part.coords_to_parent(x, y), part.get_parent()
        return x, y

    def show_rows(self):
        for at, row in enumerate(self.desk.rows):
            self.store[at] = row

    def show_title(self, text):
        self.window.set_title(text)

    def show_status(self, text):
        self.status.set_text(text)

    def ask(self):
        title, text = self.desk.question
        self.box = Gtk.MessageDialog(transient_for=self.window, modal=True, title=title, text=text,
                                     buttons=Gtk.ButtonsType.YES_NO)
        self.box.connect("response", lambda box, answer: (self.desk.note("answer", answer), box.hide()))
        self.box.show()

    def move(self, x, y):
        self.window.move(x // self.window.get_scale_factor(), y // self.window.get_scale_factor())

    def later(self, ms, work):
        GLib.timeout_add(ms, work)

    def values(self):
        read = {Gtk.Entry: Gtk.Entry.get_text, Gtk.ComboBoxText: Gtk.ComboBoxText.get_active_text,
                Gtk.CheckButton: Gtk.CheckButton.get_active, Gtk.RadioButton: Gtk.RadioButton.get_active}
        return {name: read[type(one)](one) for name, one in self.controls.items() if type(one) in read}

    def calm(self):
        if self.box:
            self.box.destroy()
            self.box = None
        for name in self.desk.lists:
            self.controls[name].popdown()
        if self.editor and self.editor.get_parent():
            self.editor.set_property("editing-canceled", True)
            self.editor.remove_widget()


def run(desk, scale):
    desk.view = View(desk, scale)
    GLib.io_add_watch(0, GLib.PRIORITY_LOW, GLib.IO_IN | GLib.IO_HUP, desk.hear)
    Gtk.main()
