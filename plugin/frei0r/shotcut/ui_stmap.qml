import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

Item {
    width: 350
    height: column.implicitHeight + 16

    Loader {
        id: dialog

        source: "MapDialog.qml"
    }

    Connections {
        target: dialog.item

        function onAccepted() {
            map.text = dialog.item.selectedFile;
            filter.set("0", map.text);
        }
    }

    ColumnLayout {
        id: column

        anchors { left: parent.left; right: parent.right; top: parent.top; margins: 8 }

        RowLayout {
            Label {
                text: "Map"
                horizontalAlignment: Text.AlignRight
                Layout.preferredWidth: 80
            }

            TextField {
                id: map

                text: filter.get("0")
                placeholderText: "The path of an EXR or PNG file"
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

        CheckBox {
            text: "V down"
            checked: filter.get("1") === "1"
            Layout.leftMargin: 80
            onToggled: filter.set("1", checked ? "1" : "0")
        }

        Sampling {
            first: 2
        }
    }
}
