// The name of a file, which is an effect's first parameter.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

RowLayout {
    id: row

    property string label
    property string hint
    property string title
    property string kinds

    Loader {
        id: dialog

        visible: false
        source: "OpenDialog.qml"
        onLoaded: {
            item.title = row.title;
            item.nameFilters = [row.kinds, "All files (*)"];
        }
    }

    Connections {
        target: dialog.item

        function onAccepted() {
            path.text = dialog.item.selectedFile;
            filter.set("0", path.text);
        }
    }

    Label {
        text: row.label
        horizontalAlignment: Text.AlignRight
        Layout.preferredWidth: 80
    }

    TextField {
        id: path

        text: filter.get("0")
        placeholderText: row.hint
        selectByMouse: true
        Layout.fillWidth: true
        onEditingFinished: filter.set("0", text)
    }

    Shotcut.Button {
        text: "Open..."
        visible: dialog.item !== null
        onClicked: dialog.item.open()
    }
}
