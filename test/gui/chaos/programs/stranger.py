"""Another program's window, which takes the focus now and then. It prints whatever it should not have received."""
import tkinter as tk

root = tk.Tk()
root.title("Stranger")
root.geometry("160x60-0-0")
root.bind("<Key>", lambda event: print("key", event.keysym, flush=True))
root.bind("<Button>", lambda _: print("press", flush=True))
root.mainloop()
