// A parameter that is one of a few words.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

RowLayout {
    id: row

    property string label
    property string key
    property var words

    Label {
        text: row.label
        horizontalAlignment: Text.AlignRight
        Layout.preferredWidth: 80
    }

    Shotcut.ComboBox {
        model: row.words
        currentIndex: Math.max(row.words.indexOf(filter.get(row.key)), 0)
        onActivated: filter.set(row.key, row.words[currentIndex])
    }
}
