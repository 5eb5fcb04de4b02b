version: 1
description: Fill in the order form of wx-form.py
app: pythonw
params:
  form: { type: path }
  record: { type: path }
  customer: { description: the name to type }
  size: { description: a choice of the list }
steps:
  - launch: { program: pythonw, args: ["${form}", "${record}"] }
    expect: { text: Not sent }
  - type: { text: "${customer}", into: { near: Customer } }
  - set: { near: Size, value: "${size}" }
  - set: { text: Gift wrap, checked: true }
  - set: { text: Express, checked: true }
  - click: Submit
    expect: { text: Order placed }
