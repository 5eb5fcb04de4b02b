# An order form in wxWidgets. Submit writes what the program itself holds to the file that the first argument names.
import json
import sys

import wx

app = wx.App()
frame = wx.Frame(None, title="wx order", size=(420, 300))
panel = wx.Panel(frame)
layout = wx.FlexGridSizer(2, 12, 12)


def row(label, make):
    layout.Add(wx.StaticText(panel, label=label), flag=wx.ALIGN_CENTER_VERTICAL)
    return layout.Add(make()).GetWindow()


customer = row("Customer", lambda: wx.TextCtrl(panel, size=(260, -1)))
size = row("Size", lambda: wx.Choice(panel, choices=["Small", "Medium", "Large"], size=(260, -1)))
size.SetSelection(0)
gift = row("", lambda: wx.CheckBox(panel, label="Gift wrap"))
row("", lambda: wx.RadioButton(panel, label="Standard", style=wx.RB_GROUP))
express = row("", lambda: wx.RadioButton(panel, label="Express"))
submit = row("", lambda: wx.Button(panel, label="Submit"))
status = row("", lambda: wx.StaticText(panel, label="Not sent"))


def record(_):
    order = {"customer": customer.GetValue(), "size": size.GetStringSelection(), "gift": gift.GetValue(), "express": express.GetValue()}
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        json.dump(order, file)
    status.SetLabel("Order placed")


submit.Bind(wx.EVT_BUTTON, record)
margin = wx.BoxSizer()
margin.Add(layout, flag=wx.ALL, border=16)
panel.SetSizer(margin)
frame.Show()
app.MainLoop()
