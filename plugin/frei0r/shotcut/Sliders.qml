// The panel of an effect whose own parameters are all numbers from 0 to 1.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

Shotcut.KeyframableFilter {
    id: panel

    // For each parameter: its name, its usual value, and what its slider shows for 0 and for 1.
    property var settings: []
    property bool hasAddress: true

    function show() {
        blockUpdate = true;
        for (let index = 0; index < rows.count; ++index)
            rows.itemAt(index).show();
        blockUpdate = false;
    }

    function retime() {
        show();
        for (let index = 0; index < rows.count; ++index)
            rows.itemAt(index).store(null);
    }

    keyframableParameters: settings.map((setting, index) => String(index))
    startValues: settings.map(setting => setting.usual)
    middleValues: settings.map(setting => setting.usual)
    endValues: settings.map(setting => setting.usual)
    width: 350
    height: column.implicitHeight + 16
    Component.onCompleted: {
        if (filter.isNew)
            settings.forEach((setting, index) => filter.set(String(index), setting.usual));
        show();
    }

    ColumnLayout {
        id: column

        anchors { left: parent.left; right: parent.right; top: parent.top; margins: 8 }

        Repeater {
            id: rows

            model: panel.settings.length

            RowLayout {
                readonly property var setting: panel.settings[index]
                readonly property string key: String(index)

                function shown(value) {
                    return setting.least + value * (setting.most - setting.least);
                }

                function stored() {
                    return (slider.value - setting.least) / (setting.most - setting.least);
                }

                function show() {
                    slider.value = shown(filter.getDouble(key, panel.getPosition()));
                    slider.enabled = panel.isSimpleKeyframesActive();
                    keyed.checked = filter.animateIn <= 0 && filter.animateOut <= 0 && filter.keyframeCount(key) > 0;
                }

                function store(position) {
                    panel.updateFilter(key, stored(), keyed, position);
                }

                Label {
                    text: setting.name
                    horizontalAlignment: Text.AlignRight
                    Layout.preferredWidth: 80
                }

                Shotcut.SliderSpinner {
                    id: slider

                    minimumValue: setting.least
                    maximumValue: setting.most
                    decimals: 2
                    stepSize: 0.1
                    suffix: setting.suffix
                    Layout.fillWidth: true
                    onValueChanged: store(panel.getPosition())
                }

                Shotcut.UndoButton {
                    onClicked: slider.value = shown(setting.usual)
                }

                Shotcut.KeyframesButton {
                    id: keyed

                    onToggled: panel.toggleKeyframes(checked, key, stored())
                }
            }
        }

        Sampling {
            first: panel.settings.length
            hasAddress: panel.hasAddress
        }
    }

    Connections {
        target: filter

        function onChanged() { panel.show(); }
        function onPropertyChanged() { panel.show(); }
        function onInChanged() { panel.retime(); }
        function onOutChanged() { panel.retime(); }
        function onAnimateInChanged() { panel.retime(); }
        function onAnimateOutChanged() { panel.retime(); }
    }

    Connections {
        target: producer

        function onPositionChanged() { panel.show(); }
    }
}
