<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect LC_NUMERIC="C" tag="frei0r.texq_view360" id="frei0r.texq_view360">
    <name>360 view (texq)</name>
    <description>Looks round an equirectangular 360 video.</description>
    <author>texq</author>
    <parameter type="animated" name="0" default="0.5" min="0" max="360" factor="360" decimals="1" suffix="°">
        <name>Yaw</name>
        <comment>180 looks at the middle, and more turns right</comment>
    </parameter>
    <parameter type="animated" name="1" default="0.5" min="0" max="180" factor="180" decimals="1" suffix="°">
        <name>Pitch</name>
        <comment>90 is level, and more looks up</comment>
    </parameter>
    <parameter type="animated" name="2" default="0.5" min="0" max="360" factor="360" decimals="1" suffix="°">
        <name>Roll</name>
        <comment>180 is upright, and more tilts the camera clockwise</comment>
    </parameter>
    <parameter type="animated" name="3" default="0.5" min="0" max="180" factor="180" decimals="1" suffix="°">
        <name>Field of view</name>
        <comment>Across the frame</comment>
    </parameter>
    <parameter type="list" name="4" default="sharp" paramlist="sharp;anisotropic;trilinear;bicubic;bilinear;nearest">
        <name>Filter</name>
        <paramlistdisplay>Sharp,Anisotropic,Trilinear,Bicubic,Bilinear,Nearest</paramlistdisplay>
    </parameter>
</effect>
