version: 1
description: Fill in the order form of qt-form.py
app: pythonw
params:
  form: { type: path }
  record: { type: path }
  customer: { description: the name to type }
  size: { description: a choice of the list }
steps:
  - launch: { program: pythonw, args: ["${form}", "${record}"] }
    expect: { text: Not sent }
  # Only UI Automation knows these ids, so the flow cannot pass by MSAA or by pixels.
  - type: { text: "${customer}", into: { automation_id: order.customer } }
  - set: { automation_id: order.size, value: "${size}" }
  - set: { text: Gift wrap, checked: true }
  - set: { text: Express, checked: true }
  - click: { automation_id: order.submit }
    expect: { window: Prices }
  - read: { row: Lima, column: Price, window: Prices, as: price }
